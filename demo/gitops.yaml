# The manifests. <api~2> stands for the short sha of that revision of that repository.
- message: Run the shop in staging and production
  hoursAgo: 2
  files:
    base/kustomization.yaml: |
      resources: [shop.yaml, postgres.yaml]
    base/shop.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: storefront }
      spec:
        template:
          spec:
            containers: [{ name: storefront, image: "registry.example.com/shop/storefront" }]
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: api }
      spec:
        template:
          spec:
            containers:
              - name: api
                image: registry.example.com/shop/api
                env: [{ name: STOCK_ADDRESS, value: "stock:50051" }]
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: stock }
      spec:
        template:
          metadata: { labels: { app: stock } }
          spec:
            containers: [{ name: stock, image: "registry.example.com/shop/stock:1.0.0" }]
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: stock }
      spec: { selector: { app: stock }, ports: [{ port: 50051 }] }
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: worker }
      spec:
        template:
          spec:
            containers: [{ name: worker, image: "registry.example.com/shop/worker" }]
    base/postgres.yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: { name: postgres }
      spec:
        template:
          spec:
            containers: [{ name: postgres, image: "postgres:17.2" }]
    overlays/staging/kustomization.yaml: |
      namespace: staging
      resources: [../../base, mailcatcher.yaml]
      images:
        - { name: registry.example.com/shop/storefront, newTag: "sha-<storefront~0>" }
        - { name: registry.example.com/shop/api, newTag: "sha-<api~1>" }
        - { name: registry.example.com/shop/worker, newTag: "sha-<api~0>" }
    overlays/staging/mailcatcher.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: mailcatcher }
      spec:
        template:
          spec:
            containers: [{ name: mailcatcher, image: "registry.example.com/shop/mailcatcher:latest" }]
    overlays/production/kustomization.yaml: |
      namespace: production
      resources: [../../base]
      images:
        - { name: registry.example.com/shop/storefront, newTag: "2.4.0" }
        - { name: registry.example.com/shop/api, newTag: "sha-<api~3>" }
        - { name: registry.example.com/shop/worker, newTag: "sha-<api~1>" }
