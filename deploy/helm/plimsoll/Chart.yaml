apiVersion: v2
name: plimsoll
description: Tells a data team, within a second of a load finishing, whether it looks right.
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.27.0-0"
keywords: [data-quality, kafka, anomaly-detection]
