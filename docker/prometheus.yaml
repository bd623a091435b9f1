global:
  scrape_interval: 15s

scrape_configs:
  - job_name: gridpath
    authorization:
      credentials_file: /secrets/read-token
    static_configs:
      - targets: ["gridpath:8080"]
