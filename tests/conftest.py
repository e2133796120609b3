from hypothesis import settings

settings.register_profile("kaboot", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("kaboot")
