"""Length histograms, balancing and mixing of any dataset."""
