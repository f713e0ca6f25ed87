"""HTTP: the app, and for each resource its thin routes and pydantic schemas."""
