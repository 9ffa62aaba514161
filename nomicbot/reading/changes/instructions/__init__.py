"""The grammar of instructions: from a place in the skeleton to the order or condition that stands there."""
