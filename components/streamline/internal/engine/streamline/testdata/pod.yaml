files:
  acls.json: '{"acls":[{"resource_type":"topic","resource_name":"t","pattern_type":"prefixed","principal":"User:app","host":"*","operation":"read","permission":"deny"}]}'
  policy.json: '{"port":9092,"authentication":true,"tls":{"server":{"certificate":"Yw==","key":"aw=="},"authorities":"YQ==","mutual":true,"clientAuthorities":"Yg=="},"admin":{"name":"kingpost_admin","method":"SCRAM-SHA-512","password":"cA==","identity":{"certificate":"Yw==","key":"aw=="}},"accounts":[{"name":"app","method":"certificate","keys":{"salt":"cw==","stored":"dA==","server":"dg=="},"proxy":"x","pin":"y","rules":[{"resource":"topic","name":"t","prefixed":true,"operation":"read","deny":true}],"quotas":{"produce":1,"consume":2,"requests":3,"connections":4}}]}'
  users.json: '{"users":[{"username":"app","password_hash":"","scram_sha512":{"salt":"cw==","iterations":4096,"stored_key":"dA==","server_key":"dg=="}}]}'
template:
  metadata:
    annotations:
      kingpost.io/config: orders-config-b6d207f7f9ec63fa
      kubectl.kubernetes.io/default-container: broker
    labels:
      app.kubernetes.io/component: broker
      app.kubernetes.io/instance: orders
      app.kubernetes.io/name: streamline
  spec:
    affinity:
      podAntiAffinity:
        preferredDuringSchedulingIgnoredDuringExecution:
        - podAffinityTerm:
            labelSelector:
              matchLabels:
                app.kubernetes.io/component: broker
                app.kubernetes.io/instance: orders
                app.kubernetes.io/name: streamline
            topologyKey: kubernetes.io/hostname
          weight: 100
    automountServiceAccountToken: false
    containers:
    - args:
      - --listen-addr=127.0.0.1:19092
      - --http-addr=127.0.0.1:9094
      - --log-level=info
      command:
      - /data/.kingpost/kingpost
      - broker
      - launch
      - /data
      - --
      env:
      - name: RUST_LOG
        value: info
      - name: STREAMLINE_WAL_ENABLED
        value: "false"
      - name: STREAMLINE_ZEROCOPY_RESPONSE_CACHE
        value: "false"
      - name: STREAMLINE_DRAIN_TIMEOUT
        value: "2"
      - name: STREAMLINE_AUTO_CREATE_TOPICS
        value: "false"
      - name: STREAMLINE_AUTH_ENABLED
        value: "true"
      - name: STREAMLINE_AUTH_SASL_MECHANISMS
        value: SCRAM-SHA-256,SCRAM-SHA-512
      - name: STREAMLINE_AUTH_USERS_FILE
        value: /etc/kingpost/broker/users.json
      - name: STREAMLINE_AUTH_ALLOW_ANONYMOUS
        value: "false"
      - name: STREAMLINE_ACL_ENABLED
        value: "true"
      - name: STREAMLINE_ACL_FILE
        value: /etc/kingpost/broker/acls.json
      - name: STREAMLINE_ACL_SUPER_USERS
        value: User:kingpost_admin
      - name: STREAMLINE_ACL_ALLOW_IF_NO_ACLS
        value: "false"
      image: example.test/broker
      imagePullPolicy: IfNotPresent
      lifecycle:
        preStop:
          exec:
            command:
            - /data/.kingpost/kingpost
            - broker
            - stop
      livenessProbe:
        failureThreshold: 18
        httpGet:
          path: /readyz
          port: 9404
        periodSeconds: 10
        timeoutSeconds: 5
      name: broker
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      startupProbe:
        failureThreshold: 900
        httpGet:
          path: /readyz
          port: 9404
        periodSeconds: 2
        timeoutSeconds: 5
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /etc/kingpost/broker
        name: users
        readOnly: true
    - args:
      - broker
      - sidecar
      - --policy=/etc/kingpost/broker/policy.json
      - --data=/data
      - --host=orders.shop.svc
      - --broker=127.0.0.1:19092
      - --listen=:9092
      - --status=:9404
      - --metrics=true
      image: example.test/kingpost:1
      imagePullPolicy: IfNotPresent
      name: sidecar
      ports:
      - containerPort: 9092
        name: kafka
        protocol: TCP
      - containerPort: 9404
        name: metrics
        protocol: TCP
      readinessProbe:
        failureThreshold: 5
        httpGet:
          path: /readyz
          port: 9404
        periodSeconds: 3
        timeoutSeconds: 5
      resources:
        requests:
          cpu: 10m
          memory: 32Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /data
        name: data
      - mountPath: /etc/kingpost/broker
        name: policy
        readOnly: true
    enableServiceLinks: false
    initContainers:
    - args:
      - broker
      - copy
      - /data
      image: example.test/kingpost:1
      imagePullPolicy: IfNotPresent
      name: tools
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /data
        name: data
    securityContext:
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    terminationGracePeriodSeconds: 60
    volumes:
    - name: policy
      secret:
        items:
        - key: policy.json
          path: policy.json
        secretName: orders-config-b6d207f7f9ec63fa
    - name: users
      secret:
        items:
        - key: users.json
          path: users.json
        - key: acls.json
          path: acls.json
        secretName: orders-config-b6d207f7f9ec63fa
