#!/bin/sh
# Starts the double as the router's image starts the router.
exec /doubles --config /app/config/config.yaml "$@"
