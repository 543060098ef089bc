"""Makes the learned detector's weights. docs/model.md describes the method."""
