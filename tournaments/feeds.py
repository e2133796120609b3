from scoring.live.feeds import FeedRoutes

FEEDS: FeedRoutes = {}
