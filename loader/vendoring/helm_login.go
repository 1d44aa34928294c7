package vendoring

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v3/pkg/helmpath"
)

// helmRepository is what `helm repo add` remembers.
type helmRepository struct {
	Name     string `yaml:"name"`
	URL      string `yaml:"url"`
	Username string `yaml:"username"`
	Password string `yaml:"password"`
	CertFile string `yaml:"certFile"`
	KeyFile  string `yaml:"keyFile"`
	CAFile   string `yaml:"caFile"`
	Insecure bool   `yaml:"insecure_skip_tls_verify"`
}

func readHelmRepositories() ([]helmRepository, error) {
	path := cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var file struct {
		Repositories []helmRepository `yaml:"repositories"`
	}
	if yaml.Unmarshal(data, &file) != nil {
		// The parser's own error could quote a password.
		return nil, fmt.Errorf("%s is no list of Helm repositories", path)
	}
	return file.Repositories, nil
}

// helmSite returns a Helm repository, given by its URL or as "@name" or "alias:name".
func (d *downloader) helmSite(address string) (*site, error) {
	known, err := d.helmRepositories()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(known, func(r helmRepository) bool {
		return address == "@"+r.Name || address == "alias:"+r.Name || strings.TrimRight(address, "/") == strings.TrimRight(r.URL, "/")
	})
	if i >= 0 {
		return known[i].site()
	}
	if strings.HasPrefix(address, "@") || strings.HasPrefix(address, "alias:") {
		return nil, errors.New("helm knows no repository of that name; add it with `helm repo add`")
	}
	return newSite(address)
}

func (r helmRepository) site() (*site, error) {
	server, err := newSite(r.URL)
	if err != nil {
		return nil, err
	}
	if r.Username != "" || r.Password != "" {
		server.user = url.UserPassword(r.Username, r.Password)
	}
	if r.CAFile == "" && r.CertFile == "" && !r.Insecure {
		return server, nil
	}
	config, err := r.tlsConfig()
	if err != nil {
		return nil, fmt.Errorf("helm's settings for the repository %s: %w", r.Name, err)
	}
	server.transport = &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true}
	return server, nil
}

func (r helmRepository) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: r.Insecure}
	if r.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(r.CertFile, r.KeyFile)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	if r.CAFile != "" {
		authorities, err := os.ReadFile(r.CAFile)
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("%s holds no certificate", r.CAFile)
		}
	}
	return config, nil
}
