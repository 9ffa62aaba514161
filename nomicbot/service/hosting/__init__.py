"""The game's list, whether the bot sits beside it or is it: how mail comes in, and to whom it goes out."""
