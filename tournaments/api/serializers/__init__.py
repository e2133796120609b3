"""The shapes of requests and answers, for the API and the stream. The services judge the values."""
