"""From the regulations' prizes to awards, with a reason for everyone passed over."""
