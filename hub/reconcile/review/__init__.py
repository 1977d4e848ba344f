"""`hub review`: what the work since a base commit means for what is known.

`report.py` joins the parts. The edit hook imports `forbidden.py` alone, so this file imports none.
"""
