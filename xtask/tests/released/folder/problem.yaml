problem_format_version: 2023-07-draft
name: "dbl"
uuid: c4272241-963a-522c-b3c3-fdfcedbe0dd1
limits:
  time_limit: 2.0
  memory: 512
  output: 16
