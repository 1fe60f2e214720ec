files:
  java.security: |
    networkaddress.cache.ttl=2
    networkaddress.cache.negative.ttl=1
  log4j2.properties: |
    appender.out.type=Console
    appender.out.name=out
    appender.out.layout.type=PatternLayout
    appender.out.layout.pattern=[%d] %p %m (%c)%n
    appender.cause.type=File
    appender.cause.name=cause
    appender.cause.fileName=/dev/termination-log
    appender.cause.layout.type=PatternLayout
    appender.cause.layout.pattern=%m: %throwable{short.message}%n
    rootLogger.level=${env:KINGPOST_LOG_LEVEL}
    rootLogger.appenderRef.out.ref=out
    logger.start.name=kafka.Kafka$
    logger.start.level=error
    logger.start.appenderRef.cause.ref=cause
    logger.fault.name=org.apache.kafka.server.fault.ProcessTerminatingFaultHandler
    logger.fault.level=error
    logger.fault.appenderRef.cause.ref=cause
  policy.json: '{"port":9092,"authentication":true,"tls":{"server":{"certificate":"PEM","key":"PEM"},"mutual":true,"clientAuthorities":"PEM"},"accounts":[{"name":"app","method":"PLAIN","password":"cCJc"}],"peers":{"identity":{"certificate":"PEM","key":"PEM"},"trusted":"PEM"},"certificatePort":9093}'
  server.properties: |
    listener.name.controller.ssl.keystore.type=PEM
    listener.name.controller.ssl.keystore.key=PEM\n
    listener.name.controller.ssl.keystore.certificate.chain=PEM\n
    listener.name.controller.ssl.client.auth=required
    listener.name.controller.ssl.truststore.type=PEM
    listener.name.controller.ssl.truststore.certificates=PEM\n
    listener.name.controller.ssl.principal.mapping.rules=RULE:^.*$/kingpost_admin/
    listener.name.internal.ssl.keystore.type=PEM
    listener.name.internal.ssl.keystore.key=PEM\n
    listener.name.internal.ssl.keystore.certificate.chain=PEM\n
    listener.name.internal.ssl.client.auth=required
    listener.name.internal.ssl.truststore.type=PEM
    listener.name.internal.ssl.truststore.certificates=PEM\n
    listener.name.internal.ssl.principal.mapping.rules=RULE:^.*$/kingpost_admin/
    authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
    listener.name.client.ssl.keystore.type=PEM
    listener.name.client.ssl.keystore.key=PEM\n
    listener.name.client.ssl.keystore.certificate.chain=PEM\n
    listener.name.client.ssl.client.auth=required
    listener.name.client.ssl.truststore.type=PEM
    listener.name.client.ssl.truststore.certificates=PEM\n
    listener.name.client.ssl.principal.mapping.rules=RULE:^.*$/ANONYMOUS/
    listener.name.certificate.ssl.keystore.type=PEM
    listener.name.certificate.ssl.keystore.key=PEM\n
    listener.name.certificate.ssl.keystore.certificate.chain=PEM\n
    listener.name.certificate.ssl.client.auth=required
    listener.name.certificate.ssl.truststore.type=PEM
    listener.name.certificate.ssl.truststore.certificates=PEM\n
    listener.name.certificate.ssl.principal.mapping.rules=RULE:^(?:.*[^\\\\],)?CN=([^,]+)(?:,.*)?$/CN=$1/,DEFAULT
    listener.name.client.scram-sha-256.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
    listener.name.client.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
    listener.name.client.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_app="p\\"\\\\";
    listener.name.client.sasl.enabled.mechanisms=SCRAM-SHA-256,SCRAM-SHA-512,PLAIN
    super.users=User:kingpost_admin
    listener.security.protocol.map=CONTROLLER:SSL,INTERNAL:SSL,CERTIFICATE:SSL,CLIENT:SASL_SSL
    controller.listener.names=CONTROLLER
    inter.broker.listener.name=INTERNAL
    auto.create.topics.enable=false
  start.sh: |
    #!/bin/sh
    # Starts a Kafka broker or controller. Each argument is a setting, as key=value.
    set -euf
    files=/etc/kingpost/broker
    data=/var/lib/kafka/data
    # The pod has no emptyDir, which would stop a plain drain. Settings hold keys, and so stay in memory.
    settings=/dev/shm/server.properties
    id=${KINGPOST_POD##*-}

    fail() { echo "$*" | tee /dev/termination-log; exit 1; }
    # Half of the memory is left to the page cache, and a heap above 6 GiB gains nothing. A pod with no limit is told of its
    # node's memory, which is not its own to take. Its cgroup then has "max", or a number of 19 digits.
    largest=1024
    if cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes 2>/dev/null | grep -Eq '^[0-9]{1,15}$'; then
      largest=6144
    fi
    heap=$((KINGPOST_MEMORY_MIB / 2 < largest ? KINGPOST_MEMORY_MIB / 2 : largest))
    set -- "log.cleaner.dedupe.buffer.size=$(((heap > 1024 ? 128 : heap < 32 ? 4 : heap / 8) * 1048576))" "$@"

    # With one CPU or little memory, Java would choose the serial collector, whose pauses outlast a broker's session.
    collector="-XX:+UseG1GC -XX:MaxGCPauseMillis=20 -XX:InitiatingHeapOccupancyPercent=35 -XX:+ExplicitGCInvokesConcurrent"
    asked="${KAFKA_HEAP_OPTS:--Xmx${heap}m} ${KAFKA_JVM_PERFORMANCE_OPTS:-} ${KAFKA_OPTS:-}"
    if echo "$asked ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" | grep -Eq 'XX:\+Use(Serial|Parallel|Z|Shenandoah)GC'; then
      collector=
    fi

    logging=/dev/shm/log4j2.properties
    export KINGPOST_LOG_LEVEL="${KAFKA_LOG4J_ROOT_LOGLEVEL:-$KINGPOST_LOG_LEVEL}"
    {
      cat $files/log4j2.properties
      number=0
      for logger in $(echo "${KAFKA_LOG4J_LOGGERS:-}" | tr -d '[:space:]' | tr , ' '); do
        number=$((number + 1))
        printf 'logger.own%s.name=%s\nlogger.own%s.level=%s\n' $number "${logger%%=*}" $number "${logger#*=}"
      done
    } >$logging

    options="$collector $asked -XX:+ExitOnOutOfMemoryError -XX:+PerfDisableSharedMem -Djava.io.tmpdir=$data/tmp
      -Dlog4j2.configurationFile=$logging ${KAFKA_LOG4J_OPTS:-} -Djava.security.properties=$files/java.security -cp /opt/kafka/libs/*"

    # JMX can run any code and by default has no login, so it listens only on loopback unless it is given a host name.
    jmx=-Dcom.sun.management.jmxremote port=${KAFKA_JMX_PORT:-${JMX_PORT:-}} management=${KAFKA_JMX_OPTS:-}
    if [ "$port" ]; then
      management="$jmx.port=$port $jmx.rmi.port=$port -Djava.rmi.server.hostname=${KAFKA_JMX_HOSTNAME:-127.0.0.1}
        ${management:-$jmx.authenticate=false $jmx.ssl=false}"
      [ "${KAFKA_JMX_HOSTNAME:-}" ] || management="$jmx.host=127.0.0.1 $management"
    fi

    roles=broker listeners=$KINGPOST_LISTENERS joining=
    if [ "${KINGPOST_ROLE:-}" = controller ]; then
      roles=controller joining=--no-initial-controllers
      set -- controller.quorum.auto.join.enable=true "node.id=$((KINGPOST_FIRST_ID + id))" "$@"
    elif [ "$id" -lt 3 ] && [ "${KINGPOST_ROLE:-}" != broker ]; then
      roles=broker,controller listeners=$listeners,CONTROLLER://:9095 joining=--no-initial-controllers
      set -- controller.quorum.auto.join.enable=true "$@"
    fi
    if [ -d /etc/kingpost/pod ]; then
      echo "Waiting for Kingpost to name this pod's rack"
      until rack=$(cat /etc/kingpost/pod/rack) && [ "$rack" ]; do sleep 1; done
      set -- "broker.rack=$rack" "$@"
    fi
    advertised=$(echo "$listeners" | sed "s,://:,://$KINGPOST_POD.$KINGPOST_DOMAIN:,g")
    # Each word is NAME://:POD_PORT=HOST:PORT, where PORT may be a sum.
    for further in $(echo "${KINGPOST_FURTHER_LISTENERS:-}" | sed "s/{broker}/$id/g"); do
      address=${further#*=}
      listeners=$listeners,${further%=*} advertised=$advertised,${further%%:*}://${address%:*}:$((${address#*:}))
    done
    {
      cat $files/server.properties
      for setting in "node.id=$id" "process.roles=$roles" "listeners=$listeners" "advertised.listeners=$advertised" "$@"; do
        printf %s "$setting" | sed 's/\\/\\\\/g' | tr '\r\n' '  '
        echo
      done
    } >$settings

    # The codecs unpack native code, which cannot run from /dev/shm. On a full disk, Kafka would fail with no word of that.
    rm -rf $data/tmp
    said=$({ mkdir $data/tmp && dd if=/dev/zero of=$data/tmp/probe bs=1024 count=1024; } 2>&1) ||
      fail "cannot write to the disk: $(echo "$said" | sed -n 1p)"
    rm $data/tmp/probe

    # The log has a folder of its own, since Kafka refuses one that holds lost+found. It gets its name only when it is whole.
    if [ ! -d $data/log ]; then
      cluster=$KINGPOST_CLUSTER_ID
      if [ "$id" = 0 ] && [ "$KINGPOST_MAY_FOUND" = true ]; then
        joining="--standalone ${KINGPOST_METADATA_VERSION:+--release-version=$KINGPOST_METADATA_VERSION}"
        [ "$cluster" ] || cluster=A$(head -c 16 /dev/urandom | base64 | tr +/ _- | sed 's/^.//; s/=//g')
      elif [ ! "$cluster" ] || ! echo " $KINGPOST_MAY_JOIN " | grep -q " $id "; then
        # Kafka could elect this broker, and the others would then drop their records.
        fail "this disk is empty, and Kingpost has not let it join a cluster; a new cluster can be handed only its first claim"
      fi
      rm -rf $data/new
      { cat $settings; echo log.dirs=$data/new; } >$settings.format
      # shellcheck disable=SC2086 # Both are lists.
      said=$(java $options kafka.tools.StorageTool format --cluster-id="$cluster" --config=$settings.format $joining 2>&1) ||
        { echo "$said"; fail "cannot format the disk: $(echo "$said" | grep -v '^[[:space:]]' | sed -n '$p')"; }
      sync
      mv $data/new $data/log
      sync
    fi
    echo log.dirs=$data/log >>$settings
    # shellcheck disable=SC2086
    exec java $options $management ${KAFKA_GC_LOG_OPTS:-} kafka.Kafka $settings
template:
  metadata:
    annotations:
      kingpost.io/config: ""
      kingpost.io/rack-label: topology.kubernetes.io/zone
      kingpost.io/template: ""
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
      - controller.quorum.bootstrap.servers=orders-0.orders-headless.shop.svc:9095,orders-1.orders-headless.shop.svc:9095,orders-2.orders-headless.shop.svc:9095
      - initial.broker.registration.timeout.ms=600000
      - log.flush.interval.messages=1
      - leader.imbalance.check.interval.seconds=30
      - connections.max.reauth.ms=3600000
      - default.replication.factor=3
      - offsets.topic.replication.factor=3
      - transaction.state.log.replication.factor=3
      - share.coordinator.state.topic.replication.factor=3
      - min.insync.replicas=2
      - transaction.state.log.min.isr=2
      - share.coordinator.state.topic.min.isr=2
      command:
      - sh
      - /etc/kingpost/broker/start.sh
      env:
      - name: KINGPOST_POD
        valueFrom:
          fieldRef:
            apiVersion: v1
            fieldPath: metadata.name
      - name: KINGPOST_DOMAIN
        value: orders-headless.shop.svc
      - name: KINGPOST_LISTENERS
        value: INTERNAL://:19092,CLIENT://:9092,CERTIFICATE://:9093
      - name: KINGPOST_LOG_LEVEL
        value: info
      - name: KINGPOST_MEMORY_MIB
        valueFrom:
          resourceFieldRef:
            divisor: 1Mi
            resource: limits.memory
      envFrom:
      - configMapRef:
          name: orders-quorum
      image: example.test/kafka
      imagePullPolicy: IfNotPresent
      name: broker
      ports:
      - containerPort: 9092
        name: kafka
        protocol: TCP
      - containerPort: 9093
        name: certificate
        protocol: TCP
      - containerPort: 19092
        name: internal
        protocol: TCP
      readinessProbe:
        failureThreshold: 3
        periodSeconds: 2
        tcpSocket:
          port: internal
        timeoutSeconds: 5
      resources:
        requests:
          cpu: 250m
          memory: 1Gi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/lib/kafka/data
        name: data
      - mountPath: /etc/kingpost/broker
        name: config
        readOnly: true
      - mountPath: /etc/kingpost/pod
        name: pod
        readOnly: true
    enableServiceLinks: false
    securityContext:
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    terminationGracePeriodSeconds: 120
    topologySpreadConstraints:
    - labelSelector:
        matchLabels:
          app.kubernetes.io/component: broker
          app.kubernetes.io/instance: orders
          app.kubernetes.io/name: streamline
      maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
    volumes:
    - name: config
      secret: {}
    - downwardAPI:
        items:
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.annotations['kingpost.io/rack']
          path: rack
      name: pod
