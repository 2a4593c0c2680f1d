"""Cut the subject out of a photo. `graphs/README.md` has the method.

`pictures/photo_treatment.py` puts the steps together.
"""
