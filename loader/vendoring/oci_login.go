package vendoring

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"helm.sh/helm/v3/pkg/helmpath"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
)

// registryClient logs in to one registry, when that asks for it. The library keeps tokens from the hosts
// that a redirect leads to.
func registryClient(host string, user *url.Userinfo) *auth.Client {
	client := &auth.Client{Client: &http.Client{CheckRedirect: checkRedirect}, Cache: auth.NewCache(), Credential: savedLogin}
	if user != nil {
		password, _ := user.Password()
		client.Credential = auth.StaticCredential(host, auth.Credential{Username: user.Username(), Password: password})
	}
	client.SetUserAgent(userAgent)
	return client
}

// savedLogin returns what `helm registry login` saved for the host, or else what `docker login` did.
func savedLogin(ctx context.Context, host string) (auth.Credential, error) {
	home, _ := os.UserHomeDir() // With no home there is no such file.
	for _, path := range []string{
		cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json")),
		filepath.Join(cmp.Or(os.Getenv("DOCKER_CONFIG"), filepath.Join(home, ".docker")), "config.json"),
	} {
		// A relative path would let the repository name a credential helper, which is a program.
		if !filepath.IsAbs(path) && home == "" {
			continue
		}
		var login auth.Credential
		saved, err := credentials.NewStore(path, credentials.StoreOptions{})
		if err == nil {
			login, err = credentials.Credential(saved)(ctx, host)
		}
		if err != nil {
			// The library's own error could quote a password.
			return auth.EmptyCredential, fmt.Errorf("the login for %s could not be read from %s or its credential helper", host, path)
		}
		if login != auth.EmptyCredential {
			return login, nil
		}
	}
	return auth.EmptyCredential, nil
}
