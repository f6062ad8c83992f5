# How a release's notes group the merged pull requests, by their labels.
changelog:
  categories:
    - title: New
      labels: [enhancement]
    - title: Mended
      labels: [bug]
    - title: Other changes
      labels: ["*"]
