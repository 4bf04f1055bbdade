# For a matrix job file: every Monday, reading only the papers that are new.
store: s3://my-bucket/sumsift
credentials: {existingSecret: aws-keys}
matrix:
  schedule: "0 6 * * 1"
  timeZone: Europe/Berlin
