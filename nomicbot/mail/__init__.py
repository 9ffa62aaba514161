"""Mail in and out: bytes to letters, and the protocols that carry them."""
