# For "promtool test rules". Each alert fires for its own series alone, and not for a restart that ends in good time.
rule_files: [rules.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineTopic", name="lost", condition="DataLost", reason="TopicRecreated"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="emptied", condition="VolumeReplaced", reason="VolumeReplaced"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="refusing", condition="Unavailable", reason="NotEnoughReplicas"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="down", condition="Unavailable", reason="Unreachable"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="lagging", condition="AtRisk", reason="ReplicasOutOfSync"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="thin", condition="AtRisk", reason="SingleCopy"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="crowded", condition="BrokersShareNode", reason="SharedNode"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="blocking", condition="DrainBlocked", reason="WaitingForReplicas"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="restarting", condition="AtRisk", reason="NoSpareVoter"}', values: _x32 1x3 stale}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="restarting", condition="DrainBlocked", reason="BrokerDown"}', values: _x32 1x3 stale}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="restarting", condition="Unavailable", reason="NoPodReady"}', values: _x32 1x3 stale}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="worn", condition="AtRisk", reason="VolumeFailing"}', values: 1x40}
      - {series: 'kingpost_streamline_condition{namespace="shop", kind="StreamlineCluster", name="full", condition="Unavailable", reason="VolumeFull"}', values: 1x40}
    alert_rule_test:
      - eval_time: 35m
        alertname: StreamlineVolumeFailing
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, kind: StreamlineCluster, name: worn}
            exp_annotations:
              summary: StreamlineCluster shop/worn has a disk that fails writes.
              description: Its conditions give the cause and the way out.
      - eval_time: 35m
        alertname: StreamlineDataLost
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, kind: StreamlineTopic, name: lost}
            exp_annotations:
              summary: StreamlineTopic shop/lost has lost records or offsets.
              description: Its conditions give the cause and the way out.
      - eval_time: 35m
        alertname: StreamlineVolumeReplaced
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, kind: StreamlineCluster, name: emptied}
            exp_annotations:
              summary: StreamlineCluster shop/emptied has a broker that came back with an empty volume.
              description: Its conditions give the cause and the way out.
      - {eval_time: 0m, alertname: StreamlineWritesRefused}
      - eval_time: 35m
        alertname: StreamlineWritesRefused
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, kind: StreamlineCluster, name: refusing}
            exp_annotations:
              summary: StreamlineCluster shop/refusing refuses writes to some partitions.
              description: Its conditions give the cause and the way out.
          - exp_labels: {severity: critical, namespace: shop, kind: StreamlineCluster, name: full}
            exp_annotations:
              summary: StreamlineCluster shop/full refuses writes to some partitions.
              description: Its conditions give the cause and the way out.
      - {eval_time: 4m, alertname: StreamlineClusterUnavailable}
      - eval_time: 35m
        alertname: StreamlineClusterUnavailable
        exp_alerts:
          - exp_labels: {severity: critical, namespace: shop, kind: StreamlineCluster, name: down}
            exp_annotations:
              summary: StreamlineCluster shop/down does not serve.
              description: Its conditions give the cause and the way out.
      - {eval_time: 9m, alertname: StreamlineReplicasBehind}
      - eval_time: 35m
        alertname: StreamlineReplicasBehind
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, kind: StreamlineCluster, name: lagging}
            exp_annotations:
              summary: StreamlineCluster shop/lagging has a broker that is behind, and cannot spare another.
              description: Its conditions give the cause and the way out.
      - {eval_time: 14m, alertname: StreamlineClusterAtRisk}
      - eval_time: 35m
        alertname: StreamlineClusterAtRisk
        exp_alerts:
          - exp_labels: {severity: info, namespace: shop, kind: StreamlineCluster, name: thin}
            exp_annotations:
              summary: StreamlineCluster shop/thin would lose records or refuse writes with the loss of one broker.
              description: Its conditions give the cause and the way out.
      - {eval_time: 29m, alertname: StreamlineBrokersShareNode}
      - eval_time: 35m
        alertname: StreamlineBrokersShareNode
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, kind: StreamlineCluster, name: crowded}
            exp_annotations:
              summary: StreamlineCluster shop/crowded would lose several brokers with one node.
              description: Its conditions give the cause and the way out.
      - {eval_time: 29m, alertname: StreamlineDrainBlocked}
      - eval_time: 35m
        alertname: StreamlineDrainBlocked
        exp_alerts:
          - exp_labels: {severity: warning, namespace: shop, kind: StreamlineCluster, name: blocking}
            exp_annotations:
              summary: StreamlineCluster shop/blocking holds up the drain of its nodes.
              description: Its conditions give the cause and the way out.
  - name: consumers
    interval: 1m
    input_series:
      # These have stopped. The last one's lag is missing while a broker restarts.
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.gone", topic="shop.orders"}', values: 0+1x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.gone", topic="shop.orders"}', values: 500x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.gone"}', values: 0x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.stuck", topic="shop.orders"}', values: 5000x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.stuck", topic="shop.orders"}', values: 500x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.stuck"}', values: 2x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.rolled", topic="shop.orders"}', values: 5000x44 stale 5000x14}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.rolled", topic="shop.orders"}', values: 500x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.rolled"}', values: 2x60}
      # This one reads half of what is written.
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.slow", topic="shop.orders"}', values: 0+600x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.slow", topic="shop.orders"}', values: 0+600x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.slow"}', values: 2x60}
      # These are well: busy, with growing traffic, catching up, up to date, before a marker, and committing every ten minutes.
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.busy", topic="shop.orders"}', values: 90000x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.busy", topic="shop.orders"}', values: 0+600000x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.busy"}', values: 2x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.growing", topic="shop.orders"}', values: 1000+1000x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.growing", topic="shop.orders"}', values: 0+600000x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.growing"}', values: 2x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.recovering", topic="shop.orders"}', values: 900000-600x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.recovering", topic="shop.orders"}', values: 0+1200x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.recovering"}', values: 2x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.idle", topic="shop.orders"}', values: 0x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.idle", topic="shop.orders"}', values: 500x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.idle"}', values: 0x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.marker", topic="shop.orders"}', values: 3x60}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.marker", topic="shop.orders"}', values: 500x60}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.marker"}', values: 2x60}
      - {series: 'kingpost_kafka_group_lag_records{namespace="kafka", cluster="events", tenant="shop", group="shop.batching", topic="shop.orders"}', values: 0+600x9 0+600x9 0+600x9 0+600x9 0+600x9 0+600x9}
      - {series: 'kingpost_kafka_group_consumed_records_total{namespace="kafka", cluster="events", tenant="shop", group="shop.batching", topic="shop.orders"}', values: 0x9 6000x9 12000x9 18000x9 24000x9 30000x9}
      - {series: 'kingpost_kafka_group_members{namespace="kafka", cluster="events", tenant="shop", group="shop.batching"}', values: 2x60}
    alert_rule_test:
      - eval_time: 9m
        alertname: StreamlineConsumerStopped
        exp_alerts: []
      - eval_time: 49m
        alertname: StreamlineConsumerStopped
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, tenant: shop, group: shop.gone, topic: shop.orders}
            exp_annotations:
              summary: 'The group shop.gone of kafka/events has stopped consuming shop.orders.'
              description: Start or repair its consumers. If nobody needs the group, delete it.
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, tenant: shop, group: shop.stuck, topic: shop.orders}
            exp_annotations:
              summary: 'The group shop.stuck of kafka/events has stopped consuming shop.orders.'
              description: Start or repair its consumers. If nobody needs the group, delete it.
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, tenant: shop, group: shop.rolled, topic: shop.orders}
            exp_annotations:
              summary: 'The group shop.rolled of kafka/events has stopped consuming shop.orders.'
              description: Start or repair its consumers. If nobody needs the group, delete it.
      - eval_time: 49m
        alertname: StreamlineConsumerFallingBehind
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, tenant: shop, group: shop.slow, topic: shop.orders}
            exp_annotations:
              summary: 'The group shop.slow of kafka/events falls ever further behind on shop.orders.'
              description: Add consumers, up to the number of partitions, or make them faster.
  - name: volumes
    interval: 2m
    input_series:
      - {series: 'kingpost_kafka_volume_size_bytes{namespace="kafka", cluster="events", broker="filling"}', values: 10000x200}
      - {series: 'kingpost_kafka_volume_free_bytes{namespace="kafka", cluster="events", broker="filling"}', values: 3000-5x200}
      - {series: 'kingpost_kafka_volume_size_bytes{namespace="kafka", cluster="events", broker="full"}', values: 10000x200}
      - {series: 'kingpost_kafka_volume_free_bytes{namespace="kafka", cluster="events", broker="full"}', values: 900x200}
      - {series: 'kingpost_kafka_volume_size_bytes{namespace="kafka", cluster="events", broker="steady"}', values: 10000x200}
      - {series: 'kingpost_kafka_volume_free_bytes{namespace="kafka", cluster="events", broker="steady"}', values: 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19 2500-20x19}
      - {series: 'kingpost_kafka_volume_size_bytes{namespace="kafka", cluster="events", broker="roomy"}', values: 10000x200}
      - {series: 'kingpost_kafka_volume_free_bytes{namespace="kafka", cluster="events", broker="roomy"}', values: 9000-5x200}
    alert_rule_test:
      - eval_time: 398m
        alertname: StreamlineVolumeFillingUp
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, broker: filling}
            exp_annotations:
              summary: 'The volume of the broker filling of kafka/events will be full within a day.'
              description: Raise spec.storage.size, or shorten the retention of the largest topics.
      - eval_time: 10m
        alertname: StreamlineVolumeAlmostFull
        exp_alerts:
          - exp_labels: {severity: critical, namespace: kafka, cluster: events, broker: full}
            exp_annotations:
              summary: 'The volume of the broker full of kafka/events is over 90% full.'
              description: The broker stops when its volume is full. Raise spec.storage.size.
  - name: certificates that end in 13 and in 29 days, and readings
    interval: 1m
    input_series:
      - {series: 'kingpost_kafka_certificate_expiration_timestamp_seconds{namespace="kafka", cluster="events", role="brokers"}', values: 1123200x40}
      - {series: 'kingpost_kafka_certificate_expiration_timestamp_seconds{namespace="kafka", cluster="events", role="user", name="app"}', values: 1123200x40}
      - {series: 'kingpost_kafka_certificate_expiration_timestamp_seconds{namespace="kafka", cluster="events", role="peers"}', values: 2505600x40}
      - {series: 'kingpost_kafka_usage_complete{namespace="kafka", cluster="events", part="groups"}', values: 0x40}
      - {series: 'kingpost_kafka_usage_complete{namespace="kafka", cluster="events", part="disks"}', values: 1x40}
      - {series: 'kingpost_kafka_usage_complete{namespace="kafka", cluster="restarting", part="groups"}', values: 1x30 0x10}
    alert_rule_test:
      - eval_time: 35m
        alertname: StreamlineCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, role: brokers}
            exp_annotations:
              summary: 'A certificate of kafka/events expires within 14 days: brokers.'
              description: Renew it if it is your own. Otherwise the cluster's conditions say what holds up the brokers' restart.
          - exp_labels: {severity: warning, namespace: kafka, cluster: events, role: user, name: app}
            exp_annotations:
              summary: 'A certificate of kafka/events expires within 14 days: user app.'
              description: Renew it if it is your own. Otherwise the cluster's conditions say what holds up the brokers' restart.
      - eval_time: 35m
        alertname: StreamlineUsageIncomplete
        exp_alerts:
          - exp_labels: {severity: warning, namespace: kafka, cluster: events}
            exp_annotations:
              summary: 'Some metrics on the lag and the disks of kafka/events are missing, so their alerts cannot fire.'
              description: Look for a broker that is down or a partition with no leader, and then in the controller's log.
