"""English as people write it: one reader each of numbers, dates, enclosures and near spellings."""
