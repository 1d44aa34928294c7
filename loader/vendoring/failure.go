package vendoring

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"oras.land/oras-go/v2/registry/remote/errcode"
)

// pauses holds the wait before each further try.
var pauses = []time.Duration{500 * time.Millisecond, 3 * time.Second}

// transientError is a failure that another try may not meet.
type transientError struct{ error }

func retry(ctx context.Context, try func() error) error {
	for i := 0; ctx.Err() == nil; i++ {
		err := try()
		if err == nil || i == len(pauses) || !isTransient(err) {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(pauses[i]):
		}
	}
	return ctx.Err()
}

func isTransient(err error) bool {
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		return isTransientStatus(response.StatusCode)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return !lookup.IsNotFound
	}
	_, marked := errors.AsType[transientError](err)
	_, broken := errors.AsType[*net.OpError](err)
	network, _ := errors.AsType[net.Error](err)
	return marked || broken || network != nil && network.Timeout() || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

func isTransientStatus(code int) bool {
	return code == http.StatusRequestTimeout || code == http.StatusTooManyRequests || code >= http.StatusInternalServerError
}

// redacted makes an error fit to print: one short line without the user information and the queries of
// URLs, where passwords and signed tokens stand. Much of its text may come from a server.
func redacted(err error) error {
	const maxRunes = 600
	text := regexp.MustCompile(`://[^/\s]*@`).ReplaceAllString(err.Error(), "://")
	text = regexp.MustCompile(`(://[^\s?"']*)\?[^\s"']*`).ReplaceAllString(text, "$1")
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if runes := []rune(text); len(runes) > maxRunes {
		text = string(runes[:maxRunes]) + "…"
	}
	return errors.New(text)
}
