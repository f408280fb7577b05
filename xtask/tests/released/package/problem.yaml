problem_format_version: 2023-07-draft
name: "best-run"
uuid: 44145674-7952-56ab-a324-449846c25ef2
source: "folklore"
limits:
  time_limit: 1.0
  memory: 256
  output: 16
