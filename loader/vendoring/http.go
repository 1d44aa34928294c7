package vendoring

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

const userAgent = "kdrift-lint"

// site is a server with the means to log in there. As a transport it keeps them to that server, wherever
// an index or a redirect leads.
type site struct {
	address *url.URL
	user    *url.Userinfo
	// transport may hold a client certificate.
	transport http.RoundTripper
}

func newSite(address string) (*site, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		// The parser's own error would quote a password.
		return nil, errors.New("its address is no http:// or https:// URL")
	}
	s := &site{address: parsed, user: parsed.User, transport: http.DefaultTransport}
	parsed.User = nil
	return s, nil
}

func (s *site) RoundTrip(request *http.Request) (*http.Response, error) {
	if origin(request.URL) != origin(s.address) {
		return http.DefaultTransport.RoundTrip(request)
	}
	if s.user != nil {
		password, _ := s.user.Password()
		request = request.Clone(request.Context())
		request.SetBasicAuth(s.user.Username(), password)
	}
	return s.transport.RoundTrip(request)
}

func origin(address *url.URL) string {
	port := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), port)
}

func checkRedirect(request *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	// The referring URL may hold a token in its query.
	request.Header.Del("Referer")
	switch {
	case len(via) >= maxRedirects:
		return errors.New("too many redirects")
	case via[len(via)-1].URL.Scheme == "https" && request.URL.Scheme != "https":
		return errors.New("a redirect from HTTPS to plain HTTP is not followed")
	}
	return nil
}

func (s *site) get(ctx context.Context, address *url.URL) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	// Unasked, Go would unzip a chart that a server labels with Content-Encoding, and change its digest.
	if strings.HasSuffix(address.Path, "gz") {
		request.Header.Set("Accept-Encoding", "identity")
	}
	response, err := (&http.Client{Transport: s, CheckRedirect: checkRedirect}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	err = fmt.Errorf("%s answered %d %s", address, response.StatusCode, http.StatusText(response.StatusCode))
	if isTransientStatus(response.StatusCode) {
		return nil, transientError{err}
	}
	return nil, err
}

func fetchFile(ctx context.Context, j job) (arrival, error) {
	server, err := newSite(j.URL)
	if err != nil {
		return arrival{}, err
	}
	body, err := server.get(ctx, server.address)
	if err != nil {
		return arrival{}, err
	}
	defer body.Close()
	return arrival{content: store.File}, j.draft.Add(store.RemoteFile, false, body)
}
