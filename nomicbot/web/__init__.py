"""The site and the move box. Pages are made from the public record alone."""
