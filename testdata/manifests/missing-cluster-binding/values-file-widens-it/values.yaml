namespaced: true
