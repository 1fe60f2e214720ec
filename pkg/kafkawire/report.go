package kafkawire

// The controller can reach only a broker's Kafka port. So a sidecar sends its report in the tagged field ReportTag of
// the response to a Metadata request that names only ReportTopic. That topic does not exist. The sidecar of Kingpost
// 0.1 adds no such field.
const (
	ReportTopic = "__kingpost"
	ReportTag   = 0x4b50
)
