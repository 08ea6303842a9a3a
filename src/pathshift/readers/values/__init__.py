"""Tables of values and sample sheets: what the readers of every kind of study share."""
