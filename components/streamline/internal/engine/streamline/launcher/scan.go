package launcher

// scannedSegment is a segment that has been reduced to its complete entries.
type scannedSegment struct {
	// header is the zero header if the file's header is torn.
	header segmentHeader
	// content holds headerSize bytes for the header, followed by the complete entries.
	content []byte
	// entries counts the complete entries.
	entries uint32
	// last is the last complete entry.
	last entry
	// index is the content of the index file that matches content.
	index []byte
	// lastIndexed is the position of the last entry that the index points to.
	lastIndexed int
	// damaged means that complete entries followed a damaged stretch, so records are missing in the middle.
	damaged bool
}

// scanSegment finds the complete entries of a segment, and moves them together. It overwrites content to do so.
//
// A write that failed on a full disk, or a page that never reached the disk, leaves a damaged stretch between complete
// entries. The broker would cut off everything from the start of that stretch.
func scanSegment(content []byte) (scannedSegment, error) {
	header, err := readHeader(content)
	if err != nil {
		return scannedSegment{}, err
	}
	if len(content) < headerSize {
		content = make([]byte, headerSize)
	}
	segment := scannedSegment{
		header:      header,
		content:     content[:headerSize],
		index:       []byte(indexMagic),
		lastIndexed: -indexSpacing,
	}
	for rest := content[headerSize:]; len(rest) > 0; {
		e, err := readEntry(rest)
		if err != nil {
			return scannedSegment{}, err
		}
		if e.bytes == nil {
			e, rest = findEntry(rest[1:], segment.last.lastOffset)
			if e.bytes == nil {
				break // Only the end of the file is torn.
			}
			segment.damaged = true
		}
		segment.add(e)
		rest = rest[len(e.bytes):]
	}
	return segment, nil
}

// findEntry searches a damaged stretch, byte by byte, for the next complete entry whose offset is at least minOffset.
// It returns that entry and the content from the entry's start, or the zero entry if there is none.
func findEntry(content []byte, minOffset int64) (entry, []byte) {
	for ; len(content) > 0; content = content[1:] {
		if !hasKnownShape(content) {
			continue
		}
		if e, err := readEntry(content); err == nil && e.bytes != nil && e.Offset >= minOffset {
			return e, content
		}
	}
	return entry{}, nil
}

// add appends an entry to the segment, and to its index if the last indexed entry is far enough back.
func (s *scannedSegment) add(e entry) {
	if position := len(s.content); position-s.lastIndexed >= indexSpacing {
		s.index = littleEndian.AppendUint64(s.index, uint64(e.Offset))
		s.index = littleEndian.AppendUint64(s.index, uint64(position))
		s.lastIndexed = position
	}
	s.content = append(s.content, e.bytes...)
	s.entries++
	s.last = e
}
