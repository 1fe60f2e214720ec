apiVersion: v2
name: kingpost
description: The Kingpost manager, with its CRDs and every account and role. The chart kingpost-platform adds the Platform.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.25.0-0"
keywords: [operator, semantic-router, traefik, kafka]
