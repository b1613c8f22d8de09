// Package cachegrind implements Cachegrind's cache model, the traces that feed
// it, and the file in which Cachegrind leaves its counts.
package cachegrind

import "profspec/second/protocol"

// Area claims every format, part and operation of the chapter.
var Area = protocol.Area{
	Identify: identify,
	Formats: []protocol.Format{
		lackeyFormat.claim(),
		dinFormat.claim(),
		xdinFormat.claim(),
		{
			Name:       profileFormat,
			Identified: true,
			Operations: map[string]protocol.Handler{
				"decode":          decodeProfile,
				"encode":          encodeProfile,
				"unpack-geometry": answerUnpackGeometry,
				"parse-geometry":  answerParseGeometry,
				"check-geometry":  answerCheckGeometry,
				"configure":       answerConfigure,
			},
		},
	},
}
