"""The forecast of a plan, which is slow, and so is fetched apart from the plan."""
