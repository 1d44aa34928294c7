package manifest

import "strconv"

// Location is a place in a file.
type Location struct {
	// File is relative to the working directory, with forward slashes.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Exact is false where the line is the nearest that could be found.
	Exact bool `json:"exact"`
	// Width is the number of characters that the value takes on its line.
	Width int `json:"width,omitempty"`
	// Text is the line itself. It is empty where it could hold a Secret's value.
	Text string `json:"text,omitempty"`
	// Foreign marks what is no file of the work tree: a vendored chart, an archive, a flag, standard input.
	Foreign bool `json:"foreign,omitempty"`
	// Ref is set where the place is a field of a Flux or Argo CD object, whose line is not yet known.
	// The loader's Locate resolves it.
	Ref string `json:"ref,omitempty"`
}

// String returns file:line.
func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Line)
}
