"""Making old data current, as it is read or as it arrives. Nothing else knows an earlier format."""
