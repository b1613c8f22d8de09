"""What one line means in each trace format. `lines.LineReader` is what the formats share."""
