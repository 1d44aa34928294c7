discovery: false
