{{/*
What goes below `plimsoll` for one role. Every role is told which datastores and destinations
there are, and only the one that uses them is told how to reach them.
*/}}
{{- define "plimsoll.settings" -}}
{{- $values := index . 0 }}{{ $name := index . 1 }}{{ $role := index . 2 -}}
{{- $settings := deepCopy $role.settings -}}

{{- $datastores := dict -}}
{{- range $key, $datastore := $values.datastores -}}
  {{- if eq $name "measurer" -}}
    {{- $_ := set $datastores $key (omit $datastore "volume") -}}
  {{- else if $datastore.url -}}
    {{- $_ := set $datastores $key (dict "url" "known to the measurer") -}}
  {{- else -}}
    {{- $_ := set $datastores $key (pick $datastore "path" "push") -}}
  {{- end -}}
{{- end -}}

{{- $destinations := dict -}}
{{- range $key, $destination := $values.destinations -}}
  {{- $_ := set $destinations $key (ternary $destination (pick $destination "type") (eq $name "notifier")) -}}
{{- end -}}

{{- range $key, $section := dict "datastores" $datastores "destinations" $destinations "registry" $values.registry -}}
  {{- if $section }}{{ $_ := set $settings $key $section }}{{ end -}}
{{- end -}}
{{- if eq $name "catalog" -}}
  {{- $_ := required "catalog.url is required: a pod cannot keep the catalog itself." $values.catalog.url -}}
  {{- $_ = set $settings "catalog" $values.catalog -}}
  {{- with $values.heartbeatUrl }}{{ $_ = set $settings "heartbeat-url" . }}{{ end -}}
{{- end -}}
{{- if $values.strimzi.enabled }}{{ $_ := set $settings "create-topics" false }}{{ end -}}
{{- if $values.plugins }}{{ $_ := set $settings "plugins-dir" "/opt/plimsoll/plugins" }}{{ end -}}
{{- if and $values.ingress.enabled (not (hasKey $settings "public-url")) -}}
  {{- $_ := set $settings "public-url" (printf "%s://%s" (ternary "http" "https" (empty $values.ingress.tlsSecret)) $values.ingress.host) -}}
{{- end -}}
{{- toYaml $settings -}}
{{- end -}}

{{/* What goes below `kafka` for one role. */}}
{{- define "plimsoll.kafka" -}}
{{- $kafka := index . 0 }}{{ $name := index . 1 }}{{ $account := index . 2 -}}
{{- $settings := dict "bootstrap.servers" (required "kafka.bootstrapServers is required." $kafka.bootstrapServers) -}}
{{- $protocol := ternary "SSL" "PLAINTEXT" $kafka.tls.enabled -}}
{{- if and (or $kafka.tls.ca $account.certificate) (not $kafka.tls.enabled) -}}
  {{- fail "A certificate for Kafka needs kafka.tls.enabled." -}}
{{- end -}}
{{- if ne (empty $kafka.sasl.mechanism) (empty $account.password) -}}
  {{- fail (printf "kafka.sasl.mechanism needs a username and password, in kafka.account or roles.%s.kafkaAccount, and they need it." $name) -}}
{{- end -}}
{{- with $kafka.sasl.mechanism -}}
  {{- $protocol = print "SASL_" $protocol -}}
  {{- $_ := merge $settings (dict "sasl.mechanism" . "sasl.username" $account.username "sasl.password" $account.password) -}}
{{- end -}}
{{- with $kafka.tls.ca -}}
  {{- $_ := merge $settings (dict "ssl.truststore.type" "PEM" "ssl.truststore.certificates" .) -}}
{{- end -}}
{{- with $account.certificate -}}
  {{- $_ := merge $settings (dict "ssl.keystore.type" "PEM" "ssl.keystore.certificate.chain" . "ssl.keystore.key" $account.key) -}}
{{- end -}}
{{- toYaml (mergeOverwrite (set $settings "security.protocol" $protocol) (deepCopy $kafka.settings)) -}}
{{- end -}}

{{/*
Takes the root, a role's name and its configuration. A new pod has no data folder by which to notice
that the partitions have changed, and Strimzi would add them to every topic, past undoing.
*/}}
{{- define "plimsoll.requireSamePartitions" -}}
{{- $root := first . }}{{ $next := last . -}}
{{- with lookup "v1" "ConfigMap" $root.Release.Namespace (printf "%s-%s" (include "plimsoll.fullname" $root) (index . 1)) -}}
  {{- $installed := get .data "plimsoll.yaml" | fromYaml -}}
  {{- $sameTopics := and
        (eq (get $installed.kafka "bootstrap.servers") (get $next.kafka "bootstrap.servers"))
        (eq (get $installed.plimsoll "topic-prefix") (get $next.plimsoll "topic-prefix")) -}}
  {{- $before := int $installed.plimsoll.partitions }}{{ $after := int $next.plimsoll.partitions -}}
  {{- if and $sameTopics $before $after (ne $before $after) -}}
    {{- fail (printf "settings.partitions cannot change from %d to %d, which would part containers from their history." $before $after) -}}
  {{- end -}}
{{- end -}}
{{- end -}}
