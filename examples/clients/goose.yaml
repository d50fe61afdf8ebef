extensions:
  fast-browser:
    name: fast-browser
    enabled: true
    type: stdio
    cmd: "/usr/local/bin/fast-browser"
    args: []
    timeout: 600
