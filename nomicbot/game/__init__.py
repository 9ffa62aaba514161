"""The game itself. Pure: it is handed the time, the letters and the secret behind its dice."""
