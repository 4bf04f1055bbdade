apiVersion: v2
name: sumsift
description: Runs one sumsift job, each stage as its own RayJob.
type: application
version: 0.1.0
appVersion: 0.1.0
