"""The geometry of pictures. Templates turn it into SVG."""
