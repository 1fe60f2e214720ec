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
