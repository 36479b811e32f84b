"""A static web site, on which students read the lessons and practise with nothing installed."""
