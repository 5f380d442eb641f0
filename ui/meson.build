ui_resource = gnome.compile_resources('sp-ui-resource', 'ui.gresource.xml', c_name: 'sp_ui')
