"""What knows nothing of clubs or cards. Each folder has one job."""
