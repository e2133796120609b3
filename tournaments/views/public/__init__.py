"""The pages that anyone may read: on a phone, across the hall, or on paper."""
