apiVersion: v2
name: sumsift
description: Runs one sumsift job, each stage as its own RayJob.
type: application
version: 0.1.0
appVersion: 0.1.0
# Pod failure policies are stable from here on.
kubeVersion: ">=1.31.0-0"
