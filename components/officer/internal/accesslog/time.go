package accesslog

import (
	"bytes"
	"time"
)

// timeKeys are the JSON keys that can tell when a request was made, the best one first. Traefik drops StartUTC if it is
// set to log local times, and the key time has only the second in which the request ended.
var timeKeys = [][]byte{[]byte(`"StartUTC"`), []byte(`"StartLocal"`), []byte(`"time"`)}

// Time returns when the request of the last line was made, if the line says so. Parse does not read the time, because
// only a report over time needs it.
func (p *Parser) Time() (time.Time, bool) {
	if p.object == nil {
		stamp := p.stamp[max(0, len(p.stamp)-len(timeShape)):]
		at, err := time.Parse(timeShape, string(stamp))
		return at, err == nil
	}
	for _, key := range timeKeys {
		// Within a string, a quote is escaped. So this finds a key, and never a part of a client's text.
		_, rest, _ := bytes.Cut(p.object, key)
		text, _, _ := bytes.Cut(bytes.TrimLeft(rest, ` :"`), []byte(`"`))
		var at time.Time
		if len(text) > 0 && at.UnmarshalText(text) == nil {
			return at, true
		}
	}
	return time.Time{}, false
}
