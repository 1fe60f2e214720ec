#!/bin/sh
# Stands in for the downloader in the router's image.
exec /doubles hf "$@"
