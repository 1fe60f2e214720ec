#!/bin/sh
# Starts a Kafka broker. Each argument is a setting, as key=value.
set -euf
files=/etc/kingpost/broker
data=/var/lib/kafka/data
# The pod has no emptyDir, which would stop a plain drain. Settings hold keys, and so stay in memory.
settings=/dev/shm/server.properties
id=${KINGPOST_POD##*-}

fail() { echo "$*" | tee /dev/termination-log; exit 1; }
options="$KAFKA_HEAP_OPTS ${KAFKA_JVM_PERFORMANCE_OPTS:-} ${KAFKA_OPTS:-} -XX:+ExitOnOutOfMemoryError
  -XX:+PerfDisableSharedMem -Djava.io.tmpdir=$data/tmp
  -Dlog4j2.configurationFile=$files/log4j2.properties -Djava.security.properties=$files/java.security -cp /opt/kafka/libs/*"

roles=broker listeners=$KINGPOST_LISTENERS joining=
if [ "$id" -lt 3 ]; then
  roles=broker,controller listeners=$listeners,CONTROLLER://:9095 joining=--no-initial-controllers
  set -- controller.quorum.auto.join.enable=true "$@"
fi
if [ -d /etc/kingpost/pod ]; then
  echo "Waiting for Kingpost to name this pod's rack"
  until rack=$(cat /etc/kingpost/pod/rack) && [ "$rack" ]; do sleep 1; done
  set -- "broker.rack=$rack" "$@"
fi
advertised=$(echo "$listeners" | sed "s,://:,://$KINGPOST_POD.$KINGPOST_DOMAIN:,g")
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
exec java $options kafka.Kafka $settings
