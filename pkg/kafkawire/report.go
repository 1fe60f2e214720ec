package kafkawire

// The controller can reach only a broker's Kafka port, so the sidecar sends its report about the volume over that port.
// The controller sends a Metadata request that names only ReportTopic, and the sidecar adds the report to the response.
// The sidecar of Kingpost 0.1 adds no report.
const (
	// ReportTopic is the topic that asks for the report. No such topic exists.
	ReportTopic = "__kingpost"
	// ReportTag is the tagged field of the response that holds the report.
	ReportTag = 0x4b50
)
