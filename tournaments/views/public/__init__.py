"""The pages that anyone may read: on a phone, across the hall, or on paper.

`pages`, `printing` and `club` hold the views, and `caching` shares a finished page between
anonymous readers. The rest each lay out one thing from a `Showing`, for a page or its stream.
"""
