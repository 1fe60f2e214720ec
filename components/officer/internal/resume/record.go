package resume

import (
	"encoding/json"
	"time"
)

// maxRecordBytes keeps a Record within the annotations of one object. It is enough for about a thousand streams.
const maxRecordBytes = 200 << 10

// Record is what a leader leaves for its successor. Its JSON is a stored form.
type Record struct {
	// Streams is keyed by the key of the stream.
	Streams map[string]entry `json:"streams,omitempty"`
	// Lost counts, by source, the lines that no scrape has shown and that the successor cannot read again.
	Lost map[string]uint64 `json:"lost,omitempty"`
	// Scraped means that some leader has been scraped.
	Scraped bool `json:"scraped,omitempty"`
	// Incomplete means that streams are missing from the Record, so that every source has a gap.
	Incomplete bool `json:"incomplete,omitempty"`
}

// entry says where the successor resumes one stream.
type entry struct {
	Source string `json:"source,omitempty"`
	Position
	Numbers     sequence  `json:"numbers,omitzero"`
	LastRequest time.Time `json:"lastRequest,omitzero"`
	// Unscraped counts the request lines that were read beyond the position. They are lost if the log is gone.
	Unscraped uint64 `json:"unscraped,omitempty"`
}

// Position is a place in a stream. Each kind of source uses its own fields.
type Position struct {
	// Time is the timestamp of the last line read from a container, and Lines is how many lines in a row had that
	// timestamp. Latest is the highest timestamp so far. For the other sources, Time is when the position was reached.
	Time   time.Time `json:"time,omitzero"`
	Lines  int       `json:"lines,omitempty"`
	Latest time.Time `json:"latest,omitzero"`
	// Files has the open files of a file source, oldest first.
	Files []FilePosition `json:"files,omitempty"`
}

// FilePosition is a place in a file, and the means to find that file again under another name.
type FilePosition struct {
	Inode  uint64 `json:"inode"`
	Offset int64  `json:"offset"`
	// Checksum covers the bytes just before Offset.
	Checksum uint32 `json:"checksum"`
	// Unfinished is the number of bytes before Offset that belong to a line that had not ended.
	Unfinished int64 `json:"unfinished,omitempty"`
}

// fitted returns the Record within maxRecordBytes. It leaves out missing ranges first, and then all streams.
func (r Record) fitted() Record {
	for most := maxStoredMissing; most > 0; most /= 16 {
		if r.fits() {
			return r
		}
		for key, e := range r.Streams {
			e.Numbers = e.Numbers.stored(most / 16)
			r.Streams[key] = e
		}
	}
	if !r.fits() {
		r.Streams = nil
		r.Incomplete = true
	}
	return r
}

func (r Record) fits() bool {
	text, err := json.Marshal(r)
	return err == nil && len(text) <= maxRecordBytes
}
