"""Numbers and quotation marks as people write them."""
