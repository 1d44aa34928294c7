discovery: true
