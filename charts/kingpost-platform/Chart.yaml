apiVersion: v2
name: kingpost-platform
description: The Platform, which says which of Kingpost's components run. Install the chart kingpost first.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
keywords: [operator, semantic-router, traefik, kafka]
